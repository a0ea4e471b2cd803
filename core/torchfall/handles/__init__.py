"""The API's protocols, as thin views of the engine and the rules. They have no state of their own.

A method with an `author` is told which mod has called it, so that a mod's limits hold.
"""
