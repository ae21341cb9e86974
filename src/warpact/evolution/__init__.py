"""`dynamics`: any record → one table of events → choices → estimates → `Dynamics`."""
