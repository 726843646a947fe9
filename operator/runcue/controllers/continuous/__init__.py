"""The reconciler of ContinuousJobs."""
