"""The command line: a thin client. Import anything heavy inside the command that uses it."""
