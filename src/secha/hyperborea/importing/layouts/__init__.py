"""How stat blocks are laid out: in lines, in columns, in Markdown and in YAML."""
