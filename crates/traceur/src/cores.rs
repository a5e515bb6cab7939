//! Sharing work among the cores, with the result that one core would get.

#[cfg(feature = "parallel")]
use rayon::prelude::*;

/// `work` for each number below `count`, in order. A core takes about `batch` of them at once.
#[cfg_attr(not(feature = "parallel"), expect(unused_variables))]
pub(crate) fn map<T: Send>(
    count: usize,
    batch: usize,
    work: impl Fn(usize) -> T + Send + Sync,
) -> Vec<T> {
    #[cfg(feature = "parallel")]
    let numbers = (0..count)
        .into_par_iter()
        .with_min_len(batch)
        .with_max_len(batch);
    #[cfg(not(feature = "parallel"))]
    let numbers = 0..count;
    numbers.map(work).collect()
}

/// Gives `work` the items in batches of about `batch`, or all at once if they are too few to share.
/// Whatever it has to tell the rest of the world reaches `hear`, in the order of the items.
#[cfg_attr(not(feature = "parallel"), expect(unused_variables))]
pub(crate) fn share<Item: Send, News: Send>(
    items: &mut [Item],
    batch: usize,
    work: impl Fn(&mut [Item], &mut dyn FnMut(News)) + Sync,
    mut hear: impl FnMut(News),
) {
    #[cfg(feature = "parallel")]
    if items.len() >= 2 * batch && rayon::current_num_threads() > 1 {
        let run = |items: &mut [Item]| {
            let mut told = Vec::new();
            work(items, &mut |news| told.push(news));
            told
        };
        let told: Vec<_> = items.par_chunks_mut(batch.max(1)).map(run).collect();
        return told.into_iter().flatten().for_each(hear);
    }
    work(items, &mut hear);
}

/// Runs `work`, which [`share`]s many times in a row, without the cores falling asleep in between.
pub(crate) fn muster<T: Send>(work: impl FnOnce() -> T + Send) -> T {
    #[cfg(feature = "parallel")]
    if rayon::current_num_threads() > 1 {
        return rayon::scope(|_| work());
    }
    work()
}
