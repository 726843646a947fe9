"""The dashboard: `cache` follows the cluster, `views` describe it, and the page in static/ draws them."""
