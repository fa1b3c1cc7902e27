"""Finding secrets in text, to refuse or redact them."""
