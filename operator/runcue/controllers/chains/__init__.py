"""The reconciler of Chains."""
