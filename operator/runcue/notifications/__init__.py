"""`runcue notify`: a batch of events as one message to people."""
