"""What every reconciler needs: watches, the store, reads and writes, work queues and leader election."""
