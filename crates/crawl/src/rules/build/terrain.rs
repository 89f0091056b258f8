//! The ground: rooms, corridors, cities, lakes and labyrinths.

use cresset_core::Dice;

use super::{Layout, Plan, Room, SpecialRoom, join::join};
use crate::{
    content::Rolls,
    rules::{Dir, Layer, Place, Pos, Terrain, level::random_pos},
};

const WHOLE: Room = Room {
    first: Pos::FIRST,
    last: Pos::LAST,
};

struct Mason<'a> {
    terrain: Layer<Terrain>,
    dice: &'a mut Dice,
    place: Place,
    level: i32,
    /// Where corridors end, which is where stairs go.
    ends: Vec<Pos>,
}

pub(super) fn plan(place: Place, dice: &mut Dice) -> Plan {
    let level = place.level_index();
    let mut mason = Mason {
        terrain: Layer::default(),
        dice,
        place,
        level,
        ends: Vec::new(),
    };
    if place.is_labyrinth() {
        return mason.labyrinth();
    }
    let layout = match place {
        Place::DIS => Layout::City,
        Place::ORB => Layout::Rooms,
        _ if mason.dice.one_in(3) => Layout::Rock,
        _ if mason.dice.one_in(3) => Layout::Rooms,
        _ if level > 13 && mason.dice.one_in(8) => Layout::City,
        _ => Layout::Rock,
    };
    let (mut special, mut goal) = (None, None);
    match layout {
        Layout::City => mason.city(),
        Layout::Rooms => {
            let rooms = mason.grid_of_rooms();
            let room = mason.dice.among(&rooms);
            goal = (place == Place::ORB).then(|| room.centre());
            special = (level > 8 && !place.is_hell() && mason.dice.one_in(15))
                .then_some((SpecialRoom::Morgue, room));
        }
        _ => {
            special = (level > 5 && !place.is_hell() && mason.dice.one_in(5))
                .then(|| mason.special_room())
        }
    }
    if layout != Layout::City {
        mason.corridors();
    }
    mason.lakes();
    if layout != Layout::City {
        mason.side_rooms();
    }
    let arrival = loop {
        let pos = mason.floor_cell();
        if special.is_none_or(|(_, room)| !room.grown(1).contains(pos))
            && goal.is_none_or(|goal| goal.distance(pos) > 15)
        {
            break pos;
        }
    };
    join(&mut mason.terrain, arrival);
    if place != Place::ORB {
        mason.exits(arrival);
    }
    Plan {
        terrain: mason.terrain,
        layout,
        special,
        arrival,
        goal,
    }
}

impl Mason<'_> {
    fn fill(&mut self, room: Room, terrain: Terrain) {
        room.cells().for_each(|pos| self.terrain[pos] = terrain);
    }

    /// Turns rock, and nothing else, into something.
    fn carve(&mut self, pos: Pos, terrain: Terrain) {
        if pos.is_inside() && self.terrain[pos] == Terrain::Rock {
            self.terrain[pos] = terrain;
        }
    }

    fn floor_cell(&mut self) -> Pos {
        loop {
            let pos = random_pos(self.dice);
            if self.terrain[pos] == Terrain::Floor {
                return pos;
            }
        }
    }

    /// A room with sides in a range of lengths, somewhere within an area.
    fn room_in(&mut self, area: Room, least: i32, most: i32) -> Room {
        let [(x, right), (y, bottom)] = [(area.first.x, area.last.x), (area.first.y, area.last.y)]
            .map(|(low, high)| {
                let side = self.dice.between(least, most.min(high - low + 1));
                let start = self.dice.between(low, high + 1 - side);
                (start, start + side - 1)
            });
        Room {
            first: Pos::new(x, y),
            last: Pos::new(right, bottom),
        }
    }

    /// The level cut into columns and rows of plots.
    fn plots(columns: i32, rows: i32) -> impl Iterator<Item = Room> {
        let (width, height) = (
            (Pos::LAST.x - Pos::FIRST.x + 1) / columns,
            (Pos::LAST.y - Pos::FIRST.y + 1) / rows,
        );
        Pos::new(0, 0)
            .to(Pos::new(columns - 1, rows - 1))
            .map(move |plot| {
                let first = Pos::FIRST.offset(plot.x * width, plot.y * height);
                Room {
                    first,
                    last: first.offset(width - 1, height - 1),
                }
            })
    }

    /// A cell of the wall around a room, away from its corners, and the way out through it.
    fn doorway(&mut self, room: Room) -> (Pos, Dir) {
        let dir = self.dice.among(&Dir::STRAIGHT);
        let mut pos = Pos::new(
            self.dice.between(room.first.x, room.last.x),
            self.dice.between(room.first.y, room.last.y),
        );
        while room.contains(pos) {
            pos = pos.step(dir);
        }
        (pos, dir)
    }

    fn walled_room(&mut self, room: Room, wall: Terrain) {
        self.fill(room.grown(1), wall);
        self.fill(room, Terrain::Floor);
        let (door, out) = self.doorway(room);
        self.terrain[door] = Terrain::ClosedDoor;
        self.carve(door.step(out), Terrain::Floor);
    }

    fn city(&mut self) {
        self.fill(WHOLE, Terrain::Floor);
        for plot in Self::plots(5, 4) {
            let wall = if self.place == Place::DIS {
                Terrain::Metal
            } else {
                self.dice.among(&[
                    Terrain::Rock,
                    Terrain::Stone,
                    Terrain::Stone,
                    Terrain::Metal,
                ])
            };
            let house = self.room_in(plot.grown(-2), 3, 9);
            self.walled_room(house, wall);
        }
    }

    fn grid_of_rooms(&mut self) -> Vec<Room> {
        let rooms: Vec<Room> = Self::plots(5, 5)
            .map(|plot| self.room_in(plot.grown(-1), 3, 9))
            .collect();
        for (i, &room) in rooms.iter().enumerate() {
            self.fill(room, Terrain::Floor);
            let neighbours = [
                (i % 5 > 0).then(|| rooms[i - 1]),
                (i >= 5).then(|| rooms[i - 5]),
            ];
            for other in neighbours.into_iter().flatten() {
                let (mut pos, to) = (room.centre(), other.centre());
                while let Some(dir) = pos.towards(to) {
                    pos = pos.step(if dir.is_diagonal() {
                        dir.turned(1)
                    } else {
                        dir
                    });
                    self.carve(pos, Terrain::Floor);
                }
            }
        }
        for &room in &rooms {
            self.hang_doors(room);
        }
        rooms
    }

    /// Puts doors in half of the gaps, one cell wide, in the wall around a room.
    fn hang_doors(&mut self, room: Room) {
        for pos in room.grown(1).cells().filter(|&pos| !room.contains(pos)) {
            let [north, east, south, west] = Dir::STRAIGHT.map(|dir| self.terrain[pos.step(dir)]);
            let is_gap = |sides: [Terrain; 2], ends: [Terrain; 2]| {
                sides == [Terrain::Rock; 2] && ends == [Terrain::Floor; 2]
            };
            if self.terrain[pos] == Terrain::Floor
                && (is_gap([north, south], [east, west]) || is_gap([east, west], [north, south]))
                && self.dice.one_in(2)
            {
                self.terrain[pos] = Terrain::ClosedDoor;
            }
        }
    }

    fn special_room(&mut self) -> (SpecialRoom, Room) {
        let lair = if self.level < 9 {
            SpecialRoom::KoboldLair
        } else {
            SpecialRoom::OrcLair
        };
        let kind = if self.level < 9 {
            lair
        } else {
            self.dice
                .among(&[lair, SpecialRoom::Beehive, SpecialRoom::Treasury])
        };
        let room = self.room_in(WHOLE.grown(-2), 6, 9).grown(-1);
        self.walled_room(room, Terrain::Stone);
        (kind, room)
    }

    fn corridors(&mut self) {
        let (longest, crosses_one_in) = (2 + self.dice.r(10), 2 + self.dice.below(12));
        for _ in 0..self.dice.between(3, 5) {
            let mut pos = random_pos(self.dice);
            self.carve(pos, Terrain::Floor);
            self.ends.push(pos);
            for _ in 0..30 + self.dice.r(200) {
                let dir = self.dice.among(&Dir::STRAIGHT);
                for _ in 0..2 + self.dice.r(longest) {
                    let next = pos.step(dir);
                    let rock = self.terrain[next] == Terrain::Rock;
                    let breaks_through = rock
                        && [-2, 0, 2].iter().any(|&turn| {
                            self.terrain[next.step(dir.turned(turn))] == Terrain::Floor
                        });
                    if !next.is_inside()
                        || self.terrain[next] == Terrain::Stone
                        || (breaks_through && !self.dice.one_in(crosses_one_in))
                    {
                        break;
                    }
                    pos = next;
                    self.carve(pos, Terrain::Floor);
                }
            }
            self.ends.push(pos);
        }
        if self.dice.one_in(25) {
            self.room_in(WHOLE, 20, 40)
                .cells()
                .for_each(|pos| self.carve(pos, Terrain::Floor));
        }
    }

    fn lakes(&mut self) {
        let below_dis = self.place.is_hell() && self.place != Place::DIS;
        if !(below_dis || (self.dice.r(self.level) >= 10 && self.dice.one_in(3))) {
            return;
        }
        let terrain = match self.dice.r(3) {
            _ if self.place.is_hell() => Terrain::Lava,
            0 if self.level >= 18 => Terrain::Lava,
            0 | 1 if self.level >= self.dice.between(8, 12) => Terrain::Water,
            _ => Terrain::Floor,
        };
        for _ in 0..self.dice.between(1, 10) {
            let (centre, radius) = (random_pos(self.dice), self.dice.between(3, 9));
            centre
                .within(radius)
                .filter(|pos| (pos.x - centre.x).abs() + (pos.y - centre.y).abs() <= radius)
                .for_each(|pos| self.carve(pos, terrain));
        }
    }

    fn side_rooms(&mut self) {
        for _ in 0..5 + self.dice.rolls(2, 15) {
            let room = self.room_in(WHOLE, 2, 7);
            let around = room.grown(1);
            let only_rock_and_floor = around
                .cells()
                .all(|pos| matches!(self.terrain[pos], Terrain::Rock | Terrain::Floor));
            if only_rock_and_floor
                && (1..=8).contains(
                    &around
                        .cells()
                        .filter(|&pos| self.terrain[pos] == Terrain::Floor)
                        .count(),
                )
            {
                self.fill(room, Terrain::Floor);
                self.hang_doors(room);
            }
        }
        for _ in 0..self.dice.between(1, 3) {
            for _ in 0..20 {
                let room = self.room_in(WHOLE.grown(-2), 5, 10);
                if room
                    .grown(1)
                    .cells()
                    .all(|pos| self.terrain[pos] == Terrain::Rock)
                {
                    self.walled_room(room, Terrain::Rock);
                    break;
                }
            }
        }
    }

    /// Stairs at the ends of corridors, or anywhere in a city.
    fn exits(&mut self, arrival: Pos) {
        let mut cells = std::mem::take(&mut self.ends);
        cells.retain(|&pos| self.terrain[pos] == Terrain::Floor && pos != arrival);
        while cells.len() < 6 {
            cells.extend(Some(self.floor_cell()).filter(|&pos| pos != arrival));
        }
        let gates = match self.place {
            Place::Dungeon(Place::BOTTOM) => cells.len(),
            Place::Dungeon(Place::FIRST_GATE..) => 1,
            _ => 0,
        };
        for (i, pos) in cells.into_iter().enumerate().rev() {
            self.terrain[pos] = if i < gates {
                Terrain::Gate
            } else {
                Terrain::Stair
            };
        }
    }

    /// A passage two cells wide that winds out from the exit, with a few gaps between its turns.
    fn labyrinth(mut self) -> Plan {
        let wall = self.dice.among(&[Terrain::Stone, Terrain::Metal]);
        self.terrain.fill(wall);
        let exit = WHOLE.centre();
        let (mut pos, mut dir, hand) = (
            exit,
            self.dice.among(&Dir::STRAIGHT),
            self.dice.among(&[2, -2]),
        );
        let legs = self.dice.between(18, 24);
        for leg in 0..legs {
            let length = 3 * (leg / 2 + 1);
            let gap = (leg > 6 && self.dice.one_in(5)).then(|| self.dice.between(4, length - 4));
            for step in 0..length {
                self.fill(
                    Room {
                        first: pos,
                        last: pos.offset(1, 1),
                    },
                    Terrain::Floor,
                );
                if gap == Some(step) {
                    let inward = pos.step(dir.turned(hand));
                    self.fill(
                        Room {
                            first: inward,
                            last: inward.offset(1, 1),
                        },
                        Terrain::Floor,
                    );
                }
                pos = pos.step(dir);
            }
            dir = dir.turned(hand);
        }
        self.terrain[pos] = Terrain::Floor;
        self.terrain[exit] = Terrain::Stair;
        Plan {
            terrain: self.terrain,
            layout: Layout::Labyrinth,
            special: None,
            arrival: pos,
            goal: Some(exit),
        }
    }
}
