#include "app/cli/commands/getoperands.h"

#include "core/base/text.h"
#include "core/base/tr.h"
#include "core/cluster/discovery.h"

using namespace Qt::StringLiterals;

namespace Podhatch {

Result<GetOperands> GetOperands::from(const Arguments &arguments)
{
    QStringList words;
    for (const QByteArray &word : arguments.words.mid(1) + arguments.afterDashes)
        words.append(QString::fromUtf8(word));
    const Error misuse = usageError(Tr::tr("get takes a kind and any names, or several KIND/NAME."));
    if (words.isEmpty() || words.contains(QString()))
        return misuse;

    GetOperands operands;
    const bool hasPairs = words.first().contains(u'/');
    for (const QString &word : std::as_const(words)) {
        if (word.count(u'/') != (hasPairs ? 1 : 0))
            return misuse;
        if (hasPairs)
            operands.wanted.append({word.section(u'/', 0, 0), word.section(u'/', 1)});
    }
    QStringList kinds = hasPairs ? QStringList() : words.takeFirst().split(u',', Qt::SkipEmptyParts);
    kinds.removeDuplicates();
    for (const QString &kind : std::as_const(kinds)) {
        for (const QString &name : words.isEmpty() ? QStringList{QString()} : words)
            operands.wanted.append({kind, name});
    }
    if (operands.wanted.isEmpty())
        return misuse;
    const bool selects = !arguments.value("selector").isEmpty() || !arguments.value("field-selector").isEmpty();
    if (selects && !operands.wanted.first().name.isEmpty())
        return usageError(Tr::tr("A name cannot be combined with -l or --field-selector."));
    return operands;
}

Result<QList<ResourceQuery>> GetOperands::queries(Invocation &run) const
{
    // Pods need no discovery, which saves two requests.
    Result<ResourceKinds> known = ResourceKinds{{ResourceKind::pods()}};
    if (std::ranges::any_of(wanted, [&known](const Wanted &each) { return !known->named(each.kind); }))
        known = run.ask(discoverKinds(*run.connect(), nullptr));
    if (!known)
        return known.error();

    const Arguments &arguments = run.arguments();
    const bool everywhere = arguments.has("all-namespaces");
    QList<ResourceQuery> queries;
    for (const Wanted &each : wanted) {
        const ResourceKind *named = known->named(each.kind);
        const QList<ResourceKind> kinds = named ? QList{*named} : known->inCategory(each.kind);
        if (kinds.isEmpty())
            return Error(Error::Kind::NotFound,
                         Tr::tr("The server has no kind of resource called \"%1\".").arg(printable(each.kind)));
        for (const ResourceKind &kind : kinds) {
            if (everywhere && kind.isNamespaced && !each.name.isEmpty())
                return usageError(Tr::tr("A name cannot be combined with -A."));
            const ResourceQuery query{kind, everywhere || !kind.isNamespaced ? QString() : run.namespaceName(),
                                      each.name, arguments.value("selector"), arguments.value("field-selector")};
            if (!query.name.isEmpty() || !queries.contains(query))
                queries.append(query);
        }
    }
    return queries;
}

} // namespace Podhatch
