"""`sparring serve`: the opponents over HTTP, and the web page. It keeps nothing about a fight between requests."""
