"""Tables in; pages, Markdown and LaTeX out."""
