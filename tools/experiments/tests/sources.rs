use std::fs;

use catalog::Course;
use experiments::Record;

const LECTURE: &str = r#"schema = 1
untimed = ["src/model.rs"]
experiment = [
  { name = "timed", kind = "sweep", command = ["a"] },
  { name = "printed", kind = "transcript", command = ["a"] },
]
"#;

#[test]
fn an_untimed_file_outdates_every_result_but_the_timed_ones() {
    let dir = tempfile::tempdir().unwrap();
    let write = |name: &str, text: &str| fs::write(dir.path().join(name), text).unwrap();
    fs::create_dir_all(dir.path().join("lectures/01-a/src")).unwrap();
    write("course.toml", "schema = 1\ntitle = \"T\"");
    write("lectures/01-a/lecture.toml", LECTURE);
    let lecture = Course::find(dir.path()).unwrap().lecture("01-a").unwrap();
    let hash = |index: usize| Record::sources_of(&lecture, &lecture.experiments[index]).unwrap();

    for (file, expected) in [("model.rs", [false, true]), ("lib.rs", [true, true])] {
        let before = [hash(0), hash(1)];
        write(&format!("lectures/01-a/src/{file}"), "changed");
        assert_eq!([0, 1].map(|index| hash(index) != before[index]), expected);
    }
}
