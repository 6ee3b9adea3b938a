"""The two games. Python works out every vote; assets/games/ looks them up."""
