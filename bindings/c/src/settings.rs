//! A character's settings, by name.

use crate::buffer::{fill_text, text};
use crate::scalar::{SfScalar, scalar};
use crate::status::{Error, Result, SfStatus, answer, check_count, create, destroy, find_choice, guard};
use std::ffi::c_char;
use std::mem::MaybeUninit;
use surefoot::limits::MAX_TICK_RATE;
use surefoot::math::Scalar;
use surefoot::{Preset, SettingValue, Settings, SettingsError};

/// Everything that can be tuned about a character or a prop. The names are those of scenario files.
pub struct SfSettings(pub(crate) Settings);

pub(crate) unsafe fn copy_settings(field: &'static str, settings: *const SfSettings) -> Result<Box<Settings>> {
    Ok(Box::new(unsafe { settings.as_ref() }.ok_or(Error::Null(field))?.0))
}

fn unknown(name: &str) -> Error {
    Error::UnknownName { what: "setting", name: name.into() }
}

unsafe fn set(settings: Option<&mut SfSettings>, name: *const c_char, value: SettingValue) -> Result {
    let name = unsafe { text("name", name) }?;
    match need!(settings).0.set(name, value) {
        Err(SettingsError::UnknownName) => Err(unknown(name)),
        result => Ok(result?),
    }
}

unsafe fn get(settings: Option<&SfSettings>, name: *const c_char) -> Result<SettingValue<'static>> {
    let name = unsafe { text("name", name) }?;
    need!(settings).0.get(name).ok_or_else(|| unknown(name))
}

/// The default settings.
#[unsafe(no_mangle)]
pub extern "C" fn sf_settings_new(out: Option<&mut MaybeUninit<*mut SfSettings>>) -> SfStatus {
    create(out, || Ok(SfSettings(Settings::default())))
}

/// The settings of a preset at `tick_rate`: "tactical_shooter", "arena_shooter", "platformer" or "parkour".
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sf_settings_new_preset(
    name: *const c_char,
    tick_rate: u32,
    out: Option<&mut MaybeUninit<*mut SfSettings>>,
) -> SfStatus {
    create(out, || {
        check_count("tick_rate", tick_rate, 1, MAX_TICK_RATE as usize)?;
        Ok(SfSettings(find_choice::<Preset>("preset", unsafe { text("name", name) }?)?.settings(tick_rate)))
    })
}

/// The settings of a prop: an upright capsule, or a ball if its height is twice its radius.
#[unsafe(no_mangle)]
pub extern "C" fn sf_settings_new_prop(
    radius: SfScalar,
    height: SfScalar,
    mass: SfScalar,
    friction: SfScalar,
    out: Option<&mut MaybeUninit<*mut SfSettings>>,
) -> SfStatus {
    create(out, || Ok(SfSettings(Settings::barrel(scalar(radius), scalar(height), scalar(mass), scalar(friction)))))
}

/// Frees settings.
#[unsafe(no_mangle)]
pub extern "C" fn sf_settings_free(settings: Option<Box<SfSettings>>) {
    destroy(settings);
}

/// Sets a number. A count or a mask is a scalar too: six ticks are `6 * SF_ONE`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sf_settings_set_number(
    settings: Option<&mut SfSettings>,
    name: *const c_char,
    number: SfScalar,
) -> SfStatus {
    guard(|| unsafe { set(settings, name, SettingValue::Number(scalar(number))) })
}

/// Sets something that is true or false.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sf_settings_set_flag(
    settings: Option<&mut SfSettings>,
    name: *const c_char,
    flag: bool,
) -> SfStatus {
    guard(|| unsafe { set(settings, name, SettingValue::Flag(flag)) })
}

/// Sets a choice such as "slide", or with "none" clears a number that may be absent.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sf_settings_set_word(
    settings: Option<&mut SfSettings>,
    name: *const c_char,
    word: *const c_char,
) -> SfStatus {
    guard(|| unsafe { set(settings, name, SettingValue::Word(text("word", word)?)) })
}

/// Reads a number, or a flag as zero or `SF_ONE`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sf_settings_get_number(
    settings: Option<&SfSettings>,
    name: *const c_char,
    out: Option<&mut MaybeUninit<SfScalar>>,
) -> SfStatus {
    answer(out, || match unsafe { get(settings, name) }? {
        SettingValue::Number(number) => Ok(number.to_bits()),
        SettingValue::Flag(flag) => Ok(Scalar::from_int(flag.into()).to_bits()),
        SettingValue::Word(_) => Err(Error::Malformed { field: "name", expected: "of a setting that holds a number" }),
    })
}

/// Reads any setting as text.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sf_settings_get_text(
    settings: Option<&SfSettings>,
    name: *const c_char,
    buffer: *mut c_char,
    capacity: u32,
    size: Option<&mut MaybeUninit<u32>>,
) -> SfStatus {
    guard(|| unsafe { fill_text(buffer, capacity, size, get(settings, name)?) })
}

/// Checks every range. Ranges depend on each other, so they are checked here and on use, not as each is set.
#[unsafe(no_mangle)]
pub extern "C" fn sf_settings_validate(settings: Option<&SfSettings>) -> SfStatus {
    guard(|| Ok(need!(settings).0.validate()?))
}

/// The name of each setting, from index zero until `SF_STATUS_NOT_FOUND`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sf_settings_name(
    index: u32,
    buffer: *mut c_char,
    capacity: u32,
    size: Option<&mut MaybeUninit<u32>>,
) -> SfStatus {
    guard(|| {
        let name = Settings::NAMES.get(index as usize).ok_or(Error::NotFound { what: "setting", id: index })?;
        unsafe { fill_text(buffer, capacity, size, name) }
    })
}
