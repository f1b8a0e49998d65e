//! Zip files: a workbook, or the files of evidence that someone packed.

use std::fs::{self, File};
use std::io::{self, BufReader, Read, Seek};
use std::path::{Component, Path, PathBuf};

use zip::ZipArchive;

use super::workbook::XlsxMarks;
use super::{Options, Position, Result, Sink, limits, package, workbook};

/// The kinds of member that are read. A read-me beside them is not.
const EXTENSIONS: [&str; 13] = [
    "sql", "csv", "tsv", "xlsx", "ods", "json", "jsonl", "geojson", "toml", "html", "htm", "bib",
    "ris",
];

const DESCRIPTOR: &str = "datapackage.json";

/// An archive that is itself a member may only be a workbook.
pub fn read(mut file: File, is_member: bool, options: &Options, sink: &mut Sink) -> Result {
    let mut marks = XlsxMarks::default();
    let mut zip = open(&file, &mut marks).map_err(sink.failure())?;
    let has = |name| zip.index_for_name(name).is_some();
    if has("xl/workbook.xml") {
        file.rewind().map_err(sink.failure())?;
        workbook::read_xlsx(file, &marks, options, sink)
    } else if has("content.xml") {
        let content = zip.by_name("content.xml").map_err(sink.failure())?;
        let marks = workbook::check_ods_size(BufReader::new(content)).map_err(sink.failure())?;
        file.rewind().map_err(sink.failure())?;
        workbook::read_ods(file, marks, options, sink)
    } else if is_member {
        Err(sink.refusal(
            Position::Whole,
            "an archive inside an archive is not opened: unpack it",
        ))
    } else if zip
        .file_names()
        .flatten()
        .any(|name| name.rsplit(['/', '\\']).next() == Some(DESCRIPTOR))
    {
        let folder = tempfile::tempdir().map_err(sink.failure())?;
        let descriptor = unpack(zip, folder.path()).map_err(sink.failure())?;
        package::read(&descriptor, sink)
    } else {
        read_members(zip, options, sink)
    }
}

/// Opens an archive whose members are sound, and together within the limit.
/// A workbook's sheets are searched for `marks` on the way.
fn open(file: &File, marks: &mut XlsxMarks) -> io::Result<ZipArchive<File>> {
    let damaged = |error: &dyn std::fmt::Display| {
        io::Error::other(format!(
            "the archive is cut off, damaged or locked: {error}"
        ))
    };
    let mut zip = ZipArchive::new(file.try_clone()?).map_err(|error| damaged(&error))?;
    let mut room = limits::UNPACKED as u64;
    for index in 0..zip.len() {
        let member = zip.by_index(index).map_err(|error| damaged(&error))?;
        let size = member.size();
        let left = room.checked_sub(size);
        room = left.ok_or_else(|| {
            io::Error::other(limits::exceeded("the unpacked size", limits::UNPACKED))
        })?;
        // The size is only the archive's own word.
        let is_sheet = member
            .name()
            .is_ok_and(|name| name.starts_with("xl/worksheets/"));
        let out: &mut dyn io::Write = if is_sheet { marks } else { &mut io::sink() };
        match io::copy(&mut member.take(size + 1), out) {
            Ok(unpacked) if unpacked == size => {}
            Ok(_) => return Err(damaged(&"a member is not of its stated size")),
            Err(error) => return Err(damaged(&error)),
        }
    }
    Ok(zip)
}

/// Unpacks a data package, as plain files only, and gives its descriptor's path.
fn unpack(mut zip: ZipArchive<File>, folder: &Path) -> io::Result<PathBuf> {
    let mut descriptor = folder.to_owned();
    for index in 0..zip.len() {
        let mut member = zip.by_index(index)?;
        // Some of Windows's tools part folders by backslashes.
        let name = member.name()?.replace('\\', "/");
        let is_inside = Path::new(&name)
            .components()
            .all(|part| matches!(part, Component::Normal(_) | Component::CurDir));
        if !is_inside || !member.is_file() || name.ends_with('/') {
            continue;
        }
        let path = folder.join(name);
        fs::create_dir_all(path.parent().unwrap_or(folder))?;
        io::copy(&mut member, &mut File::create(&path)?)?;
        if path.ends_with(DESCRIPTOR) {
            descriptor = path;
        }
    }
    Ok(descriptor)
}

fn read_members(mut zip: ZipArchive<File>, options: &Options, sink: &mut Sink) -> Result {
    let is_litter = |name: &str| {
        name.ends_with('/')
            || name
                .split('/')
                .any(|part| part.starts_with('.') || part == "__MACOSX")
    };
    let names = zip
        .file_names()
        .enumerate()
        .filter_map(|(index, name)| Some((index, name.ok()?.into_owned())));
    let members: Vec<_> = names.filter(|(_, name)| !is_litter(name)).collect();
    let is_alone = members.len() == 1;
    let is_evidence = |name: &str| {
        name.rsplit_once('.')
            .is_some_and(|(_, end)| EXTENSIONS.contains(&end.to_lowercase().as_str()))
    };
    let (wanted, others): (Vec<_>, Vec<_>) = members
        .into_iter()
        .partition(|(_, name)| is_alone || is_evidence(name));
    if wanted.is_empty() {
        return Err(sink.refusal(
            Position::Whole,
            "the archive holds no file that Ludarium reads",
        ));
    }
    if let [(_, first), more @ ..] = &others[..] {
        let warning = match more.len() {
            0 => format!("the member {first:?} is left out"),
            more => format!(
                "{first:?} and {more} more members are left out, as they hold no evidence that Ludarium reads"
            ),
        };
        sink.warn(Position::Whole, warning)?;
    }
    for (index, name) in wanted {
        let member = zip.by_index(index).map_err(sink.failure())?;
        let file = super::spooled(member).map_err(sink.failure())?;
        super::read_file(
            file,
            true,
            options,
            &mut sink.part(&name.escape_debug().to_string()),
        )?;
    }
    Ok(())
}
