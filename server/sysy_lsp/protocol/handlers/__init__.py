"""One module for each feature. A handler takes the server and the parameters; `table` lists them all."""
