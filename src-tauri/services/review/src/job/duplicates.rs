//! Finds the items that new ones are likely to duplicate.

use std::{collections::HashMap, sync::Arc};

use carrel_common::{Result, api::RowStatus, text};
use carrel_hosts::{Search, Wants};
use carrel_model::{Card, Flag, Object, likeness::Mark, words::shorten};
use indexmap::IndexMap;

use super::Job;

/// For more new items than this, reading the library is quicker than searching it for each.
const SEARCHED_ONE_BY_ONE: usize = 8;

impl Job {
    /// Unticks each new item whose like is in its library, or earlier in the job, and notes that like.
    pub async fn mark_duplicates(&mut self) -> Result<()> {
        let mut libraries = IndexMap::<u32, Vec<(usize, Arc<Object>)>>::new();
        for (id, row) in
            self.rows.iter().enumerate().filter(|(_, row)| row.status == RowStatus::Open)
        {
            if let Some(item) = row.edit.draft().map(|it| it.to_object()).filter(Object::is_regular)
            {
                libraries.entry(item.target.library_id()).or_default().push((id, item.into()));
            }
        }
        for (library, new) in
            libraries.into_iter().filter(|_| self.has_bridge()).collect::<Vec<_>>()
        {
            let mut marked = HashMap::<Mark, Vec<Arc<Object>>>::new();
            for item in self.candidates(library, &new).await? {
                Mark::all_of(&item)
                    .into_iter()
                    .for_each(|mark| marked.entry(mark).or_default().push(item.clone()));
            }
            for (id, item) in new {
                let marks = Mark::all_of(&item);
                let like = |mark: &Mark| {
                    Some((
                        mark.label(),
                        marked.get(mark)?.iter().find(|it| mark.joins(&item, it))?.clone(),
                    ))
                };
                let Some((shared, other)) = marks.iter().find_map(like) else {
                    marks
                        .into_iter()
                        .for_each(|mark| marked.entry(mark).or_default().push(item.clone()));
                    continue;
                };
                let (title, key) = (shorten(&Card::title_of(&other)), other.target.key());
                let text = match self.made.contains_key(&other.target) {
                    true => text!("caution-duplicate-in-job", title, shared),
                    false => text!("caution-duplicate", title, key, shared),
                };
                let row = &mut self.rows[id];
                row.warn(Flag::LikelyDuplicate, text);
                (row.ticked, row.alike) = (false, Some(other));
            }
        }
        Ok(())
    }

    /// As the job leaves them.
    async fn candidates(
        &self,
        library_id: u32,
        new: &[(usize, Arc<Object>)],
    ) -> Result<Vec<Arc<Object>>> {
        let all = Search { library_id, ..Search::default() };
        let mut searches = Vec::new();
        for (_, item) in new {
            let title = carrel_model::plain_title(item.field("title"));
            let longest =
                title.split(|c: char| !c.is_ascii_alphanumeric()).max_by_key(|word| word.len());
            let field = |name: &str, text: &str| Search {
                field: Some((name.into(), text.into())),
                ..all.clone()
            };
            searches.extend(Mark::all_of(item).into_iter().flat_map(|mark| {
                match (mark, longest) {
                    (Mark::Doi(doi), _) => vec![field("DOI", &doi), field("extra", &doi)],
                    (Mark::Title(_), Some(word)) if word.len() > 3 => vec![field("title", word)],
                    (Mark::Isbn(_), _) => {
                        vec![Search { item_type: Some("book".into()), ..all.clone() }]
                    }
                    (Mark::Title(_), _) => vec![all.clone()],
                }
            }));
        }
        if new.len() > SEARCHED_ONE_BY_ONE {
            searches = vec![all];
        }
        let mut found = Vec::new();
        for search in searches {
            found.extend(self.host.search(&search).await?.entries);
        }
        let read = self.host.read(&Wants::items(&found)).await?;
        let latest = read.objects().map(|it| self.now.find(&it.target).unwrap_or(it));
        Ok(latest.filter(|it| it.is_regular() && !it.is_trashed()).cloned().collect())
    }
}
