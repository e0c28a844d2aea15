"""Drawing steps: as frames for the front end, and as stills in SVG, PDF or characters."""
