"""Pure answers that the operator, the command line and the dashboard share, such as "the latest chain"."""
