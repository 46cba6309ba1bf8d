//! Reading evidence: Baekjoon input, typed histories and tables.

use std::collections::HashMap;

use chalker_tiers::{
    Amount, BaekjoonInput, Calendar, ColumnChoice, Evidence, EvidenceOptions, EvidenceTable, Fact,
    Program, Tier,
};
use jiff::civil::date;

fn baekjoon() -> Program {
    Program::built_in("baekjoon").unwrap()
}

fn maplestory() -> Program {
    Program::built_in("maplestory-kr").unwrap()
}

fn greatest(text: &str) -> Option<i64> {
    let input = BaekjoonInput::parse(text).unwrap();
    input.greatest_total().unwrap().ok().map(Amount::units)
}

/// The greatest total of every history of up to `months` that some spend gives, by trying them all.
fn greatest_by_search(thresholds: [i64; 4], months: u32) -> HashMap<String, i64> {
    let choices = thresholds[3] + 1;
    let mut greatest = HashMap::new();
    for code in 0..choices.pow(months) {
        let (mut history, mut total, mut before) = (String::new(), 0, 0);
        for month in 0..months {
            let spend = code / choices.pow(month) % choices;
            let reached = thresholds.iter().filter(|&&from| before + spend >= from);
            history.push(b"BSGPD"[reached.count()].into());
            (total, before) = (total + spend, spend);
            let best = greatest.entry(history.clone()).or_insert(total);
            *best = total.max(*best);
        }
    }
    greatest
}

#[test]
fn every_short_baekjoon_history_agrees_with_trying_every_spend() {
    for thresholds @ [s, g, p, d] in [[1, 2, 3, 4], [2, 3, 6, 8], [3, 5, 6, 7]] {
        let expected = greatest_by_search(thresholds, 5);
        let mut histories = vec![String::new()];
        for months in 1..=5 {
            histories = (histories.iter())
                .flat_map(|history| "BSGPD".chars().map(move |tier| format!("{history}{tier}")))
                .collect();
            for history in &histories {
                let text = format!("{months}\n{s} {g} {p} {d}\n{history}\n");
                assert_eq!(greatest(&text), expected.get(history).copied(), "{text}");
            }
        }
    }
}

#[test]
fn baekjoon_input_reads_as_people_save_it() {
    for text in [
        "3\r\n30 60 90 150\r\nBSG\r\n",
        "\u{feff}3\n30 60 90 150\nBSG",
        "\n\n 3 \n\n30\t60  90\u{a0}150 \n\n b s g \n\n",
        "3 30 60 90 150 BSG",
        "3\n30\n60\n90\n150\nB\nS\nG\n",
        "3\n30, 60, 90, 150\nB, S, G\n",
        "3\n30,60,90,150\nB,S,G\n",
    ] {
        assert_eq!(greatest(text), Some(118), "{text:?}");
    }
    assert_eq!(greatest("1\n1,000 2,000 3,000 4,000\nS"), Some(1999));
}

#[test]
fn bad_baekjoon_input_gets_the_line_and_the_cause() {
    let errors = [
        " \n",
        "three\n30 60 90 150\nBSG",
        "0\n30 60 90 150\n",
        "30 60 90 150\nBSG",
        "3\n30 60 90\nBSG",
        "3\n30 60 90 150 200\nBSG",
        "3\n30 60.5 90 150\nBSG",
        "3\n30 60 90 9223372036854775808\nBSG",
        "3\n\n30 90 60 150\nBSG",
        "3\n30 60 60 150\nBSG",
        "3\n0 60 90 150\nBSG",
        "3\n30 60 90 150\n\nBXG",
        "3\n30 60 90 150\nBS",
        "3\n30 60 90 150\nBSGG",
        "3\n30 60 90 150\n",
    ];
    let errors = errors.map(|text| BaekjoonInput::parse(text).unwrap_err().to_string());
    insta::assert_snapshot!(errors.join("\n"));
}

/// Such as `2: 1 tier Bronze, 2 spend 10..50`: the number of periods, then each fact.
fn described(program: &Program, evidence: &Evidence) -> String {
    let fact = |(period, fact): &(usize, Fact)| {
        format!("{} {} {}", period + 1, fact.column(), fact.cell(program))
    };
    let facts: Vec<_> = evidence.facts().iter().map(fact).collect();
    format!("{}: {}", evidence.periods(), facts.join(", "))
}

fn with_shared_initials() -> Program {
    let tiers = [("Gold", 10), ("Gold Plus", 20), ("Elite", 30)];
    let tiers = tiers.map(|(name, from)| Tier::new(name, Amount::from_units(from)));
    Program::new("Club", Calendar::Months, 2, tiers.into()).unwrap()
}

#[test]
fn a_history_reads_as_people_type_it() {
    let read = |program: &Program, history| {
        described(program, &Evidence::from_history(program, history).unwrap())
    };
    for history in [
        "B?G",
        "b ? g",
        "Bronze,?,Gold",
        " BRONZE , , gold, ",
        "B;?;Gold",
        "Bronze ? Gold",
        "Bronze\r\n?\r\n\r\nGold\r\n",
    ] {
        let found = read(&baekjoon(), history);
        assert_eq!(found, "3: 1 tier Bronze, 3 tier Gold", "{history:?}");
    }
    assert_eq!(read(&baekjoon(), "??"), "2: ");
    assert_eq!(
        read(&with_shared_initials(), "none,gold plus,E"),
        "3: 1 tier none, 2 tier Gold Plus, 3 tier Elite"
    );
}

#[test]
fn a_bad_history_names_the_period() {
    let error = |history| Evidence::from_history(&with_shared_initials(), history).unwrap_err();
    let errors = [" ", "EEX", "Gold,Elit", "E?G"].map(|history| error(history).to_string());
    insta::assert_snapshot!(errors.join("\n"));
}

fn table(program: &Program, text: &str) -> EvidenceTable {
    EvidenceTable::read(text.as_bytes(), program, &EvidenceOptions::default())
        .unwrap_or_else(|error| panic!("{text:?}: {error}"))
}

fn only_member(program: &Program, text: &str) -> Evidence {
    let [member] = table(program, text).members.try_into().unwrap();
    member
}

#[test]
fn a_table_reads_as_people_save_it() {
    for text in [
        "period,tier,spend,window_total\n1,Bronze,10..20,\n3,Gold,,70\n",
        "\u{feff}Period;Tier;Spend;Window Total\r\n1;bronze;10,00..20,00;\r\n3;GOLD;;70,00\r\n",
        "My tiers\n\nperiod\ttier\tspend\twindow_total\n\n3\tG\t?\t$70\n1\tB\t10 .. 20\tn/a\n",
        "window_total,spend,tier,month,note\nNaN,10..20,Bronze,Month 1,x\n70.0,-,Gold,M3,\n",
        "period,tier,spend,window_total\n1.0,Bronze,10..20\n2,,,\n3.0,Gold,,70\nTotal,,,70\n",
        "| period | tier | spend | window_total |\n|---|---|---|---|\n| 1 | B | 10..20 | |\n| 3 | G | | 70 |\n",
        "year,period,tier,spend,window_total\n2025,1,Bronze,10..20,\n2026,3,Gold,,70\n",
        "customer,period,tier,spend,window_total\n,1,Bronze,10..20,\n,3,Gold,,70\n",
    ] {
        assert_eq!(
            described(&baekjoon(), &only_member(&baekjoon(), text)),
            "3: 1 tier Bronze, 1 spend 10..20, 3 tier Gold, 3 window_total 70",
            "{text:?}"
        );
    }
    let read = |text| described(&maplestory(), &only_member(&maplestory(), text));
    assert_eq!(read("1,none\n2,Bronze\n"), "2: 1 tier none, 2 tier Bronze");
    assert_eq!(
        read("주차,등급,누적금액\n2주차,Bronze,\"200,000원\"\n"),
        "2: 2 tier Bronze, 2 window_total 200000"
    );
}

#[test]
fn a_range_may_be_open_at_either_end() {
    let member = only_member(
        &baekjoon(),
        "period,spend\n1,10..\n2,..50\n3,50+\n4,+50\n5,..\n",
    );
    assert_eq!(
        described(&baekjoon(), &member),
        "5: 1 spend 10.., 2 spend ..50, 3 spend 50.., 4 spend 50"
    );
}

#[test]
fn a_range_reads_as_people_type_it() {
    let file = |cell: &str| format!("period;spend\n1;{cell}\n");
    let read = |cell| described(&baekjoon(), &only_member(&baekjoon(), &file(cell)));
    for cell in [
        "10-50",
        "10 – 50",
        "10~50원",
        "10 to 50",
        "$10-$50",
        "10,00-50,00",
    ] {
        assert_eq!(read(cell), "1: 1 spend 10..50", "{cell}");
    }
    assert_eq!(read("1,000～5,000"), "1: 1 spend 1000..5000");
    assert_eq!(read("500E-1"), "1: 1 spend 50");
    assert_eq!(read("-40"), "1: 1 spend -40");
    for cell in ["~50", "10...50", "50-10", "2025-03-01", "Oct-50"] {
        let options = EvidenceOptions::default();
        let table = EvidenceTable::read(file(cell).as_bytes(), &baekjoon(), &options);
        assert!(table.unwrap_err().to_string().contains(cell), "{cell}");
    }
}

#[test]
fn cents_and_rounded_ids_are_told() {
    let table = table(
        &baekjoon(),
        "customer,period,spend (cents)\n1.23457E+11,1,1000-5000\n",
    );
    assert_eq!(
        described(&baekjoon(), &table.members[0]),
        "1: 1 spend 10..50"
    );
    assert!(table.notes[0].ends_with("`spend (cents)` ÷ 100"));
    assert!(table.warnings[0].starts_with("ids such as `1.23457E+11`"));
}

#[test]
fn dates_fall_in_the_programs_periods() {
    for text in [
        "period,tier\n2025-12,B\n2026-02,G\n",
        "date,tier\n2026-02-28,G\n2025-12-31,B\n",
        "period,tier\n15/12/2025,B\n01/02/2026,G\n",
        "Month,Tier\nDec 2025,B\nFeb 2026,G\n",
        "period,tier\n20251201,B\n20260201,G\n",
        "period,tier\n45992,B\n46054,G\n",
        "year,month,tier\n2025,12,B\n2026,2,G\n",
        "Month,Year,Tier\nDecember,2025,B\nFeb,2026,G\n",
        "연도,월,등급\n2025년,12월,B\n2026년,2월,G\n",
        "year,period,tier\n2025,2025-12,B\n2026,2026-02,G\n",
    ] {
        let (program, member) = (baekjoon(), only_member(&baekjoon(), text));
        let found = (member.first_day(&program, 0), described(&program, &member));
        let expected = (
            Some(date(2025, 12, 1)),
            "3: 1 tier Bronze, 3 tier Gold".into(),
        );
        assert_eq!(found, expected, "{text:?}");
    }
    // A Wednesday ends one of these weeks, and a Thursday starts the next.
    let weeks = only_member(&maplestory(), "period,tier\n2025-03-05,B\n2025-03-06,S\n");
    assert_eq!(weeks.first_day(&maplestory(), 0), Some(date(2025, 2, 27)));
    assert_eq!(weeks.periods(), 2);
}

#[test]
fn period_numbers_that_count_down_are_not_a_spreadsheets_days() {
    let rows = (1..=26_000).rev().map(|period| format!("{period},B\n"));
    let member = only_member(
        &baekjoon(),
        &format!("period,tier\n{}", rows.collect::<String>()),
    );
    assert_eq!(
        (member.periods(), member.first_day(&baekjoon(), 0)),
        (26_000, None)
    );
}

#[test]
fn each_customer_has_their_own_evidence() {
    let text = "customer,period,spend\nC10,2,5\nC9,1,6\n,1,7\nC10,1,8\nTotal,5,26\n";
    let table = table(&baekjoon(), text);
    let members = table.members.iter();
    let members: Vec<_> = members
        .map(|member| (member.customer().unwrap(), described(&baekjoon(), member)))
        .collect();
    assert_eq!(
        members,
        [
            ("C9", "1: 1 spend 6".into()),
            ("C10", "2: 1 spend 8, 2 spend 5".into())
        ]
    );
    assert_eq!(
        table.notes[1..],
        [
            "skipped 1 row with no customer (line 4)",
            "skipped 1 row of totals or headings (line 6)"
        ]
    );
}

#[test]
fn what_is_skipped_rounded_or_odd_is_told() {
    let text = "customer,date,spend,memo\nana,2025-01-03,10.5,\nana,2025-01-20,11,\nana,2052-02-01,1,\n\
                ANA,2025-01-01,1,\nben,soon,1,\n";
    let mut options = EvidenceOptions::default();
    options.skip_bad_rows = true;
    let table = EvidenceTable::read(text.as_bytes(), &baekjoon(), &options).unwrap();
    insta::assert_snapshot!([table.notes, table.warnings].concat().join("\n"));
}

#[test]
fn columns_can_be_chosen() {
    let mut options = EvidenceOptions::default();
    options.customer_column = ColumnChoice::Absent;
    options.period_column = ColumnChoice::Named("month".into());
    options.window_total_column = ColumnChoice::Named("4".into());
    let text = "customer,year,month,amount\nana,2025,1,20\nben,2026,2,40\n";
    let table = EvidenceTable::read(text.as_bytes(), &baekjoon(), &options).unwrap();
    assert_eq!(
        described(&baekjoon(), &table.members[0]),
        "2: 1 window_total 20, 2 window_total 40"
    );
}

#[test]
fn a_bad_table_gets_the_place_and_the_cause() {
    let error = |program: &Program, text: &str| {
        let table = EvidenceTable::read(text.as_bytes(), program, &EvidenceOptions::default());
        table.expect_err(text).to_string()
    };
    let monthly = [
        "period,tier\n",
        "period,colour\n1,red\n",
        "period,tier\n1,B\n,S\n",
        "period,tier\n0,B\n1,S\n",
        "period,tier\n1,B\n2,B\n2025-03-01,S\n",
        "month,tier\nJan,B\nFeb,S\n",
        "period,tier\n2024,B\n2025,S\n",
        "year,month,tier\n2025,13,B\n",
        "period,tier\n1,Sliver\n",
        "period,spend\n1,10 or 50\n",
        "period,spend\n1,50..10\n",
        "period,spend\n1,9223372036854775808\n",
    ];
    let mut errors = monthly.map(|text| error(&baekjoon(), text)).to_vec();
    errors.push(error(
        &maplestory(),
        "year,week,tier\n2025,52,B\n2026,1,B\n",
    ));
    insta::assert_snapshot!(errors.join("\n"));

    // The table's own reader words these.
    assert!(error(&baekjoon(), "tier,spend\nB,1\n").starts_with("cannot find the period"));
    assert!(error(&maplestory(), "period,tier\n2025-03,B\n").starts_with("line 2"));
}
