"""Languages of which moh knows only the words that mark a rule."""

LISTS = {"lasting": "siempre|nunca|toujours|jamais|immer|niemals|всегда|никогда"}
READINGS: dict[str, str] = {}

# Japanese and Korean glue endings to their words, so these are looked for anywhere in a text.
FRAGMENTS = {
    "必ず": "lasting",
    "絶対": "lasting",
    "常に": "lasting",
    "ないで": "strong ban",
    "항상": "lasting",
    "절대": "lasting",
}
