"""The record of what ran: its layout in a bucket or folder, and the process that copies it there."""
