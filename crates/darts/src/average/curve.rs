//! The whole-leg average of round skills, as the solver gives it.

use crate::skill::Skill;

const STEPS: usize = 64;

/// At sigmas in equal ratios across [`Skill::AXIS_RANGE`]. When the solver's values move, the test
/// below prints the new ones.
const AVERAGES: [f64; STEPS + 1] = [
    145.201, 141.826, 138.326, 134.679, 130.873, 127.076, 123.699, 119.458, 115.983, 112.522,
    109.070, 105.664, 102.296, 99.154, 95.831, 92.462, 89.144, 85.722, 82.272, 78.782, 75.319,
    71.872, 68.453, 65.063, 61.720, 58.435, 55.255, 52.183, 49.238, 46.518, 43.972, 41.579, 39.298,
    37.133, 35.076, 33.115, 31.240, 29.449, 27.736, 26.092, 24.507, 22.968, 21.472, 20.026, 18.634,
    17.299, 16.021, 14.802, 13.639, 12.533, 11.484, 10.494, 9.562, 8.689, 7.875, 7.120, 6.423,
    5.784, 5.201, 4.670, 4.190, 3.758, 3.368, 3.019, 2.706,
];

/// The sigma after `steps` of the curve.
fn sigma_at(steps: f64) -> f64 {
    let (least, most) = Skill::AXIS_RANGE.into_inner();
    least * libm::pow(most / least, steps / STEPS as f64)
}

/// Between its points the curve is a line in logarithms.
pub(super) fn average(sigma: f64) -> f64 {
    let steps = libm::log(sigma / sigma_at(0.0)) / libm::log(sigma_at(1.0) / sigma_at(0.0));
    let step = (steps as usize).min(STEPS - 1);
    AVERAGES[step] * libm::pow(AVERAGES[step + 1] / AVERAGES[step], steps - step as f64)
}

/// The inverse of [`average`].
pub(super) fn sigma(average: f64) -> f64 {
    let step = AVERAGES[1..STEPS].partition_point(|&known| known > average);
    let fall = |to: f64| libm::log(to / AVERAGES[step]);
    sigma_at(step as f64 + fall(average) / fall(AVERAGES[step + 1]))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::average::leg_average;
    use crate::parallel;

    #[test]
    fn the_curve_is_what_the_solver_gives() {
        let solved = parallel::map((0..=STEPS as u32).collect(), |step| {
            leg_average(Skill::round(sigma_at(step.into())).unwrap())
        });
        let agree = |(solved, known): (&f64, f64)| (solved - known).abs() < 0.01;
        assert!(solved.iter().zip(AVERAGES).all(agree), "{solved:.3?}");
    }

    #[test]
    fn a_skill_from_an_average_plays_to_it() {
        for average in [3.0, 12.0, 33.0, 45.0, 60.0, 81.0, 100.0, 125.0, 140.0] {
            let skill = Skill::from_average(average).unwrap();
            assert!((leg_average(skill) - average).abs() < 0.1, "{average}");
            assert!((skill.averages().leg - average).abs() < 1e-9, "{average}");
        }
    }
}
