"""Do real networks look grown, shrunk, both, or neither?"""
