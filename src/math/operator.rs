//! The macro that defines the arithmetic operators.

/// Implements a binary operator and its compound assignment from one expression.
macro_rules! operator {
    ($Op:ident $op:ident, $OpAssign:ident $op_assign:ident, |$a:ident: $A:ty, $b:ident: $B:ty| $body:expr) => {
        impl $Op<$B> for $A {
            type Output = $A;

            #[inline(always)]
            fn $op(self, $b: $B) -> $A {
                let $a = self;
                $body
            }
        }

        impl $OpAssign<$B> for $A {
            #[inline(always)]
            fn $op_assign(&mut self, other: $B) {
                *self = $Op::$op(*self, other);
            }
        }
    };
}

pub(super) use operator;
