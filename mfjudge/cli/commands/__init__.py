"""The commands other than `judge`. The public function of each returns its status."""
