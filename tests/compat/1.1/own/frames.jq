.frames[] | {level: .name, shapes: [{x: .box[0], y: .box[1], w: .box[2], h: .box[3], "$line"}]}
