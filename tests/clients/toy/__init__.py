"""A made-up client, whose events, payloads, answers and log are like no other's."""
