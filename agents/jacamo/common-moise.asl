// JaCaMo's template includes this in every agent. With no organisations, there is nothing to add.
