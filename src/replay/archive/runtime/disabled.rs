//! Without the feature `archive` there are no modules, so there is never an instance.

use crate::replay::archive::protocol::Operation;
use crate::replay::archive::trap::Trap;
use crate::replay::archive::versions::ArchivedVersion;
use crate::replay::budget::Budget;
use std::vec::Vec;

pub enum Instance {}

impl Instance {
    pub fn new(_: &ArchivedVersion) -> Result<Self, Trap> {
        Err(Trap::Other("the feature `archive` is off".into()))
    }

    pub fn call(&mut self, _: Operation, _: [&[u8]; 2], _: &mut Budget, _: &mut Vec<u8>) -> Result<u32, Trap> {
        match *self {}
    }
}
