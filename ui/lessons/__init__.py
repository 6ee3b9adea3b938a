"""The lessons page: which lessons there are, working them out, and what the browser is sent."""
