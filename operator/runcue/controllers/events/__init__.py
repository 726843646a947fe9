"""The reconciler of TriggerEvents."""
