"""The dashboard: `cache` follows a namespace, `views` describe it, and the page in static/ draws them."""
