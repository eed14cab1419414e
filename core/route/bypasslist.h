#pragma once

#include "core/route/proxyserver.h"

#include <QHostAddress>
#include <QStringList>

namespace Podhatch {

// Hosts that skip the proxy, in the grammar that kubectl reads NO_PROXY with. Names are never resolved.
class BypassList
{
public:
    explicit BypassList(const QString &text);

    // The entry that matches, or an empty string.
    QString match(const Endpoint &target) const;
    // Entries that can never match, each with the reason.
    const QStringList &warnings() const { return m_warnings; }

    // An IP address written out in full. QHostAddress alone also takes "10.1" for one.
    static QHostAddress literalAddress(const QString &host);

private:
    struct Rule
    {
        QString entry;
        QHostAddress network;
        int prefixLength = 0;
        QString suffix; // With its leading dot.
        bool includesDomainItself = false;
        quint16 port = 0;
    };

    static std::optional<Rule> parse(const QString &entry);

    QList<Rule> m_rules;
    QStringList m_warnings;
};

} // namespace Podhatch
