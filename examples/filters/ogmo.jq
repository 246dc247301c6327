# Reads a level of Ogmo Editor 3. Sizes and shapes are in the project, so name that in a rules file:
#
#   "convert": [{"files": "levels/*.json", "jq": "ogmo.jq", "with": {"project": "game.ogmo"}}]
#
# An entity's class is its name in the project. Its properties are its values, and its flippedX,
# flippedY and nodes if it has them. Grid layers and tile layers become cells. Decals are pictures
# of a size that no file states, and are left out.

def definition($list):
  ._eid as $id
  | first($list[] | select(.exportID == $id)) // error("\(.name) is not in the project");

# Rounding keeps a quarter turn exact.
def degrees: if $project.anglesRadians then . * 45 / (1 | atan) * 1e6 | round / 1e6 else . end;

# The editor draws the project's shape, unless there is a picture or the shape is repeated.
def fills_box: .shape.label == "Rectangle" or .texture or .tileX or .tileY;

# The entity's x and y are those of its origin, about which it turns. A flip mirrors it within its
# box, which stays where it is.
def geometry($kind):
  . as $entity
  | (.width // $kind.size.x) as $w
  | (.height // $kind.size.y) as $h
  | (.originX // $kind.origin.x) as $left
  | (.originY // $kind.origin.y) as $top
  | (.rotation // 0 | degrees) as $rotation
  # The points of a shape run from -1 to 1.
  | def polygon:
      {type: "polygon", x: $entity.x, y: $entity.y, rotation: $rotation,
       points: map([(1 + if $entity.flippedX then -.x else .x end) * $w / 2 - $left,
                    (1 + if $entity.flippedY then -.y else .y end) * $h / 2 - $top])};
    if $kind | fills_box | not then
      $kind.shape.points | {shapes: [range(0; length; 3) as $i | .[$i:$i + 3] | polygon]}
    elif $rotation == 0 then
      {x: (.x - $left), y: (.y - $top), w: $w, h: $h}
    else
      [{x: -1, y: -1}, {x: 1, y: -1}, {x: 1, y: 1}, {x: -1, y: 1}] | polygon
    end;

# Each layer counts its entities from 0, so the id needs the layer too.
def entity($layer):
  geometry(definition($project.entities))
  + {id: "\($layer):\(.id)", class: .name, name: (.values.name | strings // ""), layer: $layer,
     properties: (.values + ({flippedX, flippedY, nodes} | map_values(values))), "$line"};

# The saved gridCellsX is one too many if the level ends within a cell.
def grid($level; $flat; $rows; $none):
  {type: "grid", layer: .name, x: .offsetX, y: .offsetY, cell: [.gridCellWidth, .gridCellHeight],
   empty: [$none], "$line"}
  + if $rows then {cells: $rows}
    else {cells: $flat, columns: (($level.width - .offsetX) / .gridCellWidth | ceil)} end;

# A tile that is saved by its place in the tileset has a class such as "3:1".
def places: map(map(tostring) | join(":"));

. as $level
| {bounds: [0, 0, .width, .height], shapes: [
    .layers[]
    | if .entities then
        .name as $layer | .entities[] | entity($layer)
      elif .grid or .grid2D then
        grid($level; .grid; .grid2D; definition($project.layers).legend | keys_unsorted[0])
      elif .data or .data2D then
        grid($level; .data; .data2D; -1)
      elif .dataCoords then
        grid($level; .dataCoords | places; null; "-1")
      elif .dataCoords2D then
        grid($level; null; .dataCoords2D | map(places); "-1")
      elif .decals then
        empty
      else
        error("the layer \(.name) is of an unknown kind")
      end]}
