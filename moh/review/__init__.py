"""`moh review`: what a branch changes in facts, rules and guardrails."""
