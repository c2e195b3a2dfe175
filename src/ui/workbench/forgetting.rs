//! Erases saved work, once the user has confirmed it.

use std::rc::Rc;

use wasm_bindgen_futures::spawn_local;

use super::Workbench;
use super::arriving::given;
use super::trail::Page;
use crate::scenario::examples::EXAMPLES;
use crate::scenario::saved::Entry;
use crate::scenario::{Action, Notice, Version};
use crate::ui::address::{self, Remembered};
use crate::ui::frame::is_framed;
use crate::ui::saving::SavedMarks;

const ERASED: &str = "That work has been erased from this browser.";
const NOT_ERASED: &str =
    "The browser would not erase the work. Clear this site’s data in the browser’s settings.";

impl Workbench {
    /// Erases some entries, and uses the room for whatever couldn't be saved.
    pub fn forget(self: &Rc<Self>, entries: Vec<Entry>) {
        let workbench = self.clone();
        spawn_local(async move {
            let is_erased = workbench.saver.forget(&entries).await.is_ok();
            workbench.saver.start_writing();
            workbench.report_erasure(is_erased);
        });
    }

    /// Erases all saved work, and all that the page holds which could bring it back.
    pub fn forget_everything(self: &Rc<Self>) {
        let workbench = self.clone();
        spawn_local(async move {
            let entries = workbench.saver.entries().await;
            let is_erased =
                workbench.saver.forget(&entries).await.is_ok() & SavedMarks::erase().await;
            if is_erased {
                workbench.clear_the_page();
            }
            workbench.report_erasure(is_erased);
        });
    }

    fn clear_the_page(self: &Rc<Self>) {
        self.saver.forget_this_visit();
        self.trail.borrow_mut().remembered = Remembered::default();
        self.trail.borrow_mut().page = Page::Free;
        // A frame's address is as its host gave it. A tab's holds the work that has to go.
        let (origin, scenario) = given(address::linked().filter(|_| is_framed()));
        let scenario = scenario.unwrap_or_else(|_| EXAMPLES[0].scenario());
        self.change(|history| {
            history.open(Version::new(origin, scenario));
            history.forget_all_but(0);
        });
    }

    fn report_erasure(self: &Rc<Self>, is_erased: bool) {
        let notice = if is_erased {
            Notice::Remark(ERASED.into())
        } else {
            Notice::Refusal(NOT_ERASED.into())
        };
        self.act(Action::Notify(Some(notice)));
    }
}
