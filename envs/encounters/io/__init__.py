"""Reading and writing users' files, however they were saved or spelled."""
