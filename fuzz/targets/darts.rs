//! A dart that is read, reads back. Any bytes are then a file for `darts fit`.
#![no_main]

use chalker_answers::Notes;
use chalker_answers::darts::fit::Question;
use chalker_answers::input::Input;
use chalker_darts::Dart;

libfuzzer_sys::fuzz_target!(|file: &[u8]| {
    if let Ok(dart) = String::from_utf8_lossy(file).parse::<Dart>() {
        assert_eq!(dart.to_string().parse().ok(), Some(dart));
    }
    // The error in the last line spares the fit itself, which takes a thousand times as long.
    let file = [file, b"\n\"?"].concat();
    let input = Input {
        name: "darts".to_owned(),
        reader: Box::new(&file[..]),
    };
    let question = Question {
        target: "T20".parse().ok(),
        ..Default::default()
    };
    drop(question.fit(input, &mut Notes::default()));
});
