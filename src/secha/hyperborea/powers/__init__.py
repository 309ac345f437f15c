"""H30, H32-H42: powers. When they fire, whom they reach, and what their effects do."""
