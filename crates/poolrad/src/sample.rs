//! A party of our own, to try the tools on. It has no area script, so the game cannot play it.

use cresset_macfile::{Container, Files, Info, MacFile, wrap};

use crate::{
    Character, Edit, Edition, Result, Save, World,
    character::Origin,
    convert::DEFAULT_COLOURS,
    derive::{from_equipment, from_levels},
    dos::Folder,
    layout::{game, sheet},
    mac,
    record::Record,
    values::CLASSES,
};

/// The name of the Macintosh save.
const NAME: &str = "Beacon";

struct Recipe {
    name: &'static str,
    class: &'static str,
    /// Edits, with a semicolon after each.
    edits: &'static str,
}

const BEACON: [Recipe; 5] = [
    Recipe {
        name: "Tamsin",
        class: "Fighter",
        edits: "race=human; sex=female; age=23; str=18/47; dex=15; con=16; cha=13; level=4; xp=9420; max_hp=38; hp=29; \
            gold=212; platinum=18; add_item=Long Sword +1; add_item=Banded Mail; add_item=Shield; add_item=Short Bow; \
            add_item=Arrow; add_item=Potion of Healing; ready=1; ready=2; ready=3",
    },
    Recipe {
        name: "Hobb Ironside",
        class: "Fighter/Thief",
        edits: "race=dwarf; age=61; alignment=chaotic good; str=17; dex=17; con=18; cha=8; level.fighter=3; level.thief=3; \
            xp=4710; max_hp=27; hp=0; silver=64; gold=90; gems=3; add_item=Broad Sword; add_item=Leather Armor +1; \
            add_item=Broad Sword -2 Cursed; ready=1; ready=2; add_effect=Poisoned",
    },
    Recipe {
        name: "Sister Maud",
        class: "Cleric",
        edits: "race=human; sex=female; age=34; alignment=neutral good; str=14; wis=17; con=15; cha=15; level=4; xp=9105; \
            max_hp=26; hp=26; gold=130; add_item=Mace +1; add_item=Chain Mail; add_item=Shield; ready=1; ready=2; ready=3; \
            memorise=Bless; memorise=Cure Light Wounds; memorise=Cure Light Wounds; memorise=Hold Person; add_effect=Bless:4",
    },
    Recipe {
        name: "Ilvane",
        class: "Fighter/Magic-User",
        edits: "race=elf; age=154; alignment=chaotic good; str=15; int=17; dex=18; level.fighter=3; level.mage=2; xp=4690; \
            max_hp=17; hp=17; gold=75; jewelry=1; add_item=Long Bow; add_item=Arrow +1; add_item=Chain Mail +1; \
            ready=1; ready=2; ready=3; learn=Read Magic; learn=Sleep; learn=Magic Missile; memorise=Sleep",
    },
    Recipe {
        name: "Corwen",
        class: "Magic-User",
        edits: "race=human; age=29; alignment=true neutral; str=9; int=18; dex=16; con=14; level=3; xp=9380; max_hp=10; hp=7; \
            platinum=40; add_item=Quarter Staff; add_item=Bracers AC 6; add_item=Wand of Magic Missiles; ready=1; ready=2; \
            learn=Read Magic; learn=Sleep; learn=Magic Missile; learn=Shield; learn=Stinking Cloud; memorise=Sleep; \
            memorise=Magic Missile; memorise=Stinking Cloud",
    },
];

const DOS_PARTY: [Recipe; 1] = [Recipe {
    name: "Wren",
    class: "Thief",
    edits: "race=halfling; sex=female; age=41; alignment=neutral good; dex=18; con=15; level=4; xp=8800; max_hp=19; hp=19; \
        gold=160; add_item=Short Sword +1; add_item=Leather Armor; add_item=Sling; ready=1; ready=2",
}];

/// A character of level 1 with plain scores and nothing else.
fn recruit(edition: Edition, recipe: &Recipe, place: u8) -> Result<Character> {
    let mut who = Character {
        sheet: Record::blank(edition),
        items: Vec::new(),
        effects: Vec::new(),
        origin: Origin::New,
    };
    who.set_name(recipe.name)?;
    who.sheet.set(
        sheet::CLASS,
        CLASSES
            .iter()
            .position(|&class| class == recipe.class)
            .unwrap_or(0) as i64,
    );
    who.sheet.raw_mut(sheet::ABILITIES).fill(11);
    who.sheet.raw_mut(sheet::ART).fill(place + 1);
    who.sheet
        .raw_mut(sheet::COLOURS)
        .copy_from_slice(&DEFAULT_COLOURS);
    for calling in who.callings() {
        who.sheet.set(sheet::LEVELS.at(calling as usize), 1);
        who.sheet.set(
            sheet::CLASS_BITS,
            who.sheet.byte(sheet::CLASS_BITS) | calling.bit(),
        );
    }
    let ones = [
        sheet::MAX_HP,
        sheet::HP,
        sheet::FOOTPRINT,
        sheet::CONTROL.at(2),
        sheet::BASE_DICE.at(0),
        sheet::USES_STRENGTH,
        sheet::ACTIVE,
    ];
    let others = [
        (sheet::BASE_MOVEMENT, 12),
        (sheet::BASE_AC, 50),
        (sheet::BASE_SIDES.at(0), 2),
        (sheet::ICON_SLOT, place),
        (sheet::IDENTITY, 40 + place),
    ];
    for (field, value) in ones.map(|field| (field, 1)).into_iter().chain(others) {
        who.sheet.set(field, value);
    }
    for rule in [from_levels, from_equipment] {
        rule(&who)
            .into_iter()
            .for_each(|(field, value)| who.sheet.set(field, value));
    }
    for spell in sheet::SPELL_BOOK
        .elements()
        .take(8)
        .filter(|_| recipe.class == "Cleric")
    {
        who.sheet.set(spell, 1);
    }
    Ok(who)
}

fn build(edition: Edition, recipes: &[Recipe]) -> Result<Save> {
    let mut world = World(Record::blank(edition));
    let place = [
        (game::MAP, 20),
        (game::SCRIPT_ID, 20),
        (game::X, 9),
        (game::Y, 5),
        (game::FACING, 2),
        (game::VIEW, 1),
        (game::MODE, 4),
    ];
    for (field, value) in place
        .into_iter()
        .chain(game::CLOCK.elements().zip([0, 0, 4, 18, 8]))
    {
        world.0.set(field, value);
    }
    world.set_message("A BEACON BURNS ON THE BROKEN WALL.");
    world.set_party_size(recipes.len());
    let party = (0..)
        .zip(recipes)
        .map(|(place, recipe)| recruit(edition, recipe, place))
        .collect::<Result<_>>()?;
    let mut save = Save {
        edition,
        world: Some(world),
        party,
        fork: Default::default(),
        departed: Vec::new(),
    };
    for (index, recipe) in recipes.iter().enumerate() {
        let edits = recipe
            .edits
            .split(';')
            .chain(["quest.sokal=paid", "quest.slums=done"]);
        save.edit(
            &[index],
            &edits.map(str::parse).collect::<Result<Vec<Edit>>>()?,
        )?;
    }
    // Treasure is found unidentified.
    for item in save
        .party
        .iter_mut()
        .flat_map(|who| &mut who.items)
        .filter(|item| item.plus() != 0 && !item.is_readied())
    {
        item.0.set(crate::layout::gear::HIDDEN, 6);
    }
    Ok(save)
}

/// A Macintosh save of five adventurers, a little the worse for wear.
pub fn mac_file() -> Result<MacFile> {
    let (data, resource) = build(Edition::Mac, &BEACON)?.to_forks()?;
    Ok(MacFile {
        info: Info::new(NAME, mac::TYPE, mac::CREATOR),
        data,
        resource,
    })
}

/// That save as `Beacon.bin`.
pub fn in_macbinary() -> Result<Files> {
    Ok(wrap(&mac_file()?, Container::MacBinary2, "Beacon.bin")?)
}

/// A DOS save in slot A, of one thief who would fit in that party.
pub fn dos_files() -> Result<Files> {
    let main = "SAVGAMA.DAT";
    Ok(Folder::new(&Files::new())
        .write(&build(Edition::Dos, &DOS_PARTY)?, main, main)
        .files)
}
