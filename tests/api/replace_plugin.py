"""A mypy plugin that checks the keywords of `Model.replace` against the model's fields."""

from mypy.nodes import ARG_NAMED_OPT, Var
from mypy.plugin import Plugin
from mypy.types import AnyType, Instance, TypeOfAny, TypeVarType, get_proper_type

MODEL = "runcue.api.base.Model"


def _fields_of(model):
    return {
        name
        for base in model.mro
        if base.has_base(MODEL)
        for name, symbol in base.names.items()
        if isinstance(node := symbol.node, Var) and not (node.is_classvar or name.startswith("_"))
    }


def _signature_with_fields(context):
    receiver = get_proper_type(context.type)
    if isinstance(receiver, TypeVarType):
        receiver = get_proper_type(receiver.upper_bound)
    if not isinstance(receiver, Instance):
        return context.default_signature
    fields = sorted(_fields_of(receiver.type))
    return context.default_signature.copy_modified(
        arg_names=fields,
        arg_types=[AnyType(TypeOfAny.special_form)] * len(fields),
        arg_kinds=[ARG_NAMED_OPT] * len(fields),
    )


class ReplacePlugin(Plugin):
    def get_method_signature_hook(self, fullname):
        owner, _, method = fullname.rpartition(".")
        symbol = self.lookup_fully_qualified(owner) if method == "replace" else None
        is_a_model = symbol and hasattr(symbol.node, "mro") and symbol.node.has_base(MODEL)
        return _signature_with_fields if is_a_model else None


def plugin(version):
    return ReplacePlugin
