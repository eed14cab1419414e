#include "core/transfer/sync/excludes.h"

#include "core/base/text.h"
#include "core/base/tr.h"

#include <QVarLengthArray>

using namespace Qt::StringLiterals;

namespace Podhatch {

static constexpr qsizetype mostPatterns = 1000;
static constexpr qsizetype longestPattern = 4096;

Result<Excludes> Excludes::from(const QStringList &patterns)
{
    if (patterns.size() > mostPatterns)
        return Error(Error::Kind::Invalid, Tr::tr("A sync takes at most %1 patterns.").arg(mostPatterns));
    Excludes excludes;
    excludes.m_patterns = patterns;
    for (const QString &pattern : patterns) {
        const auto refusal = [&pattern](const QString &reason) {
            return Error(Error::Kind::Invalid,
                         Tr::tr("The pattern \"%1\" %2.").arg(printable(pattern.left(100)), reason));
        };
        if (pattern.size() > longestPattern)
            return refusal(Tr::tr("is too long"));
        // Whoever brings one from a .gitignore expects it to include something again.
        if (pattern.startsWith(u'!'))
            return refusal(Tr::tr("starts with !, but no pattern can undo another. Write ? for that character"));
        QStringList names = pattern.split(u'/', Qt::SkipEmptyParts);
        Rule rule{{}, pattern.endsWith(u'/')};
        if (names.size() == 1 && !pattern.startsWith(u'/'))
            rule.steps.emplaceBack();
        names.removeAll(u"."_s);
        if (names.isEmpty() || names.contains(u".."_s))
            return refusal(Tr::tr("names nothing inside the folder"));
        if (names.last() == u"**"_s) // What is inside a folder, and not the folder itself.
            names.append(u"*"_s);

        for (const QString &name : std::as_const(names)) {
            std::optional<QRegularExpression> &step = rule.steps.emplaceBack();
            if (name == u"**"_s)
                continue;
            step.emplace(QRegularExpression::wildcardToRegularExpression(name));
            if (!step->isValid())
                return refusal(Tr::tr("has a [ without its ], or a wrong range"));
        }
        excludes.m_rules.append(rule);
    }
    return excludes;
}

bool Excludes::matches(const QByteArray &path, bool isFolder) const
{
    if (m_rules.isEmpty())
        return false;
    const QStringList names = QString::fromUtf8(path).split(u'/');
    return std::ranges::any_of(
        m_rules, [&](const Rule &rule) { return (isFolder || !rule.isForFolders) && rule.matches(names); });
}

// From the last name to the first, since the last rules out most paths at once.
bool Excludes::Rule::matches(const QStringList &names) const
{
    // Whether the steps so far can match the names from each index on.
    QVarLengthArray<bool, 32> fits;
    for (qsizetype index = 0; index <= names.size(); ++index)
        fits.append(index == names.size());
    for (auto step = steps.crbegin(); step != steps.crend(); ++step) {
        if (!*step) {
            for (qsizetype index = names.size() - 1; index >= 0; --index)
                fits[index] = fits[index] || fits[index + 1];
            continue;
        }
        for (qsizetype index = 0; index < names.size(); ++index)
            fits[index] = fits[index + 1] && (*step)->match(names[index]).hasMatch();
        fits[names.size()] = false;
    }
    return fits[0];
}

} // namespace Podhatch
