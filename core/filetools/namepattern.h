#pragma once

#include <QRegularExpression>

namespace Podhatch {

// What a user types to pick files: part of a name, or with * and ? the whole of it. An empty one picks all.
class NamePattern
{
public:
    explicit NamePattern(const QString &text, Qt::CaseSensitivity sensitivity = Qt::CaseInsensitive)
        : m_text(text)
        , m_sensitivity(sensitivity)
        , m_isWildcard(text.contains(u'*') || text.contains(u'?'))
        , m_wildcard(QRegularExpression::fromWildcard(m_isWildcard ? text : QString(), sensitivity))
    {
    }

    bool matches(const QByteArray &name) const
    {
        if (m_text.isEmpty())
            return true;
        const QString decoded = QString::fromUtf8(name);
        return m_isWildcard ? decoded.contains(m_wildcard) : decoded.contains(m_text, m_sensitivity);
    }

private:
    QString m_text;
    Qt::CaseSensitivity m_sensitivity;
    bool m_isWildcard;
    QRegularExpression m_wildcard;
};

} // namespace Podhatch
