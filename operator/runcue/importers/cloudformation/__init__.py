"""CloudFormation templates, evaluated as far as their Glue definitions require."""
