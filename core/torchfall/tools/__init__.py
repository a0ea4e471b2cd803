"""The tools of `torchfall mod`, and what is generated from the API for modders."""
