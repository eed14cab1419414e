#pragma once

#include "core/base/result.h"

#include <QRegularExpression>
#include <QStringList>

#include <optional>

namespace Podhatch {

// The paths that a sync leaves alone, at both ends. docs/copies.md describes the patterns.
class Excludes
{
public:
    static Result<Excludes> from(const QStringList &patterns); // Fails as Invalid.

    bool isEmpty() const { return m_patterns.isEmpty(); }
    const QStringList &patterns() const { return m_patterns; }
    // The path starts below the synced folder. The caller has asked about the folders on the way.
    bool matches(const QByteArray &path, bool isFolder) const;

private:
    struct Rule
    {
        bool matches(const QStringList &names) const;

        QList<std::optional<QRegularExpression>> steps; // One for each name; unset for any number of names.
        bool isForFolders = false;
    };

    QStringList m_patterns;
    QList<Rule> m_rules;
};

} // namespace Podhatch
