import os

from hypothesis import HealthCheck, settings

collect_ignore = ["engines"]  # `make engines` runs those

# Without keys, botocore would ask the machine's metadata service for some.
os.environ["AWS_EC2_METADATA_DISABLED"] = "true"

# Seeded, and with no limit on time, so that a busy machine can't fail a test.
settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("seeded")
