"""Builds the puzzle in Blender and exports puzzle.glb beside this file.

    blender --background --factory-startup --python puzzle.py

Each keyword below is a custom property, which a designer would add in the Object tab.
Blender's axes are X right, Y ahead and Z up.
"""

from pathlib import Path

import bpy
from mathutils import Matrix

bpy.ops.wm.read_factory_settings(use_empty=True)
scene = bpy.context.scene
scene.name = "Puzzle"
scene["tuning"] = "puzzle"
scene["kit.colours"] = "red"
scene["kill_plane"] = -20.0


def box(name, base, size, colour, kind=None, **properties):
    """A box whose origin is the middle of its base."""
    bpy.ops.mesh.primitive_cube_add(size=1, location=base, calc_uvs=False)
    made = bpy.context.object
    made.name = name
    made.data.transform(Matrix.Diagonal((*size, 1)) @ Matrix.Translation((0, 0, 0.5)))
    made.data.materials.append(bpy.data.materials.get(colour) or bpy.data.materials.new(colour))
    if kind:
        made["class"] = kind
    for key, value in properties.items():
        made[key] = value


bpy.ops.object.empty_add(location=(0, -4, 0))
bpy.context.object.name = "Start"

box("First island", (0, 0, -1), (12, 12, 1), "white")
box("Red wall", (0, 5.75, 0), (5, 0.5, 3), "red", "solid", colours="red")
box("Blue bridge", (0, 10, -0.5), (3, 8, 0.5), "blue", "solid", colours="blue")
box("Blue pickup", (0, 1, 0.5), (0.6, 0.6, 0.6), "blue", "pickup", world_colour="blue")

box("Second island", (0, 21, -1), (14, 14, 1), "white")
box("Pedestal", (4, 20.5, 0), (1, 1, 1), "black")
box("Checkpoint", (0, 15, 0), (14, 2, 3), "trigger", "checkpoint")
box("Crate", (-4, 18, 0), (0.75, 0.75, 0.75), "black", "prop")
box("Key", (4, 20.5, 1), (0.25, 0.75, 0.25), "yellow", "prop", key="yellow", mass=2.0)
box("Plate", (-4, 22, 0), (2, 2, 0.125), "red", "plate", sends="power")
box("Lift", (0, 26.5, 0), (3, 3, 0.25), "red", "platform", path=(0.0, 0.0, 6.0), wait=2.0, receives="power")

box("Tower", (0, 34, -8), (8, 12, 14.25), "cream")
box("Left wall", (-4.75, 33, 6.25), (6.5, 0.5, 5), "black")
box("Right wall", (4.75, 33, 6.25), (6.5, 0.5, 5), "black")
box("Lintel", (0, 33, 9.75), (3, 0.5, 1.5), "black")
box("Door", (0, 33, 6.25), (3, 0.25, 3.5), "yellow", "door", key="yellow", slide=(3.0, 0.0, 0.0),
    hint="Bring the yellow key")
box("Finish", (0, 38, 6.25), (3, 3, 3), "red", "finish")

# export_extras is Include > Data > Custom Properties, which is off by default.
bpy.ops.export_scene.gltf(filepath=str(Path(__file__).with_suffix(".glb").resolve()), export_extras=True)
