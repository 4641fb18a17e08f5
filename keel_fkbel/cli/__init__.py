"""The keel-fkbel command."""
