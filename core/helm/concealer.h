#pragma once

#include "core/helm/helmmanifest.h"

#include <QHash>
#include <QSet>

namespace Podhatch {

// Hides the secrets of a release wherever its templates, or the server's complaints, have copied them.
//
// Each function that takes an `earlier` counterpart marks a hidden value that differs from it.
class Concealer
{
public:
    enum class Reach {
        Passwords, // The values whose keys say so, and the long values of Secrets.
        AllValues, // Every supplied value and every value of a Secret too.
    };

    static constexpr QStringView mask = u"••••••••";
    static constexpr qsizetype longestPiece = 24; // A secret is recognised by pieces of this length.

    // The keys stay, and every value is a mask.
    static QJsonValue whole(const QJsonValue &value, const QJsonValue &earlier = QJsonValue::Undefined);

    void learn(const HelmRecord &record, const HelmManifest &manifest, Reach reach);

    QString inText(const QString &text) const;
    // A Secret's values are hidden whole, however deep in the object it is.
    QJsonValue inObject(const QJsonValue &value, const QJsonValue &earlier = QJsonValue::Undefined) const;

private:
    void learnValues(const QJsonValue &value, bool isSecret);
    void learnEvery(const QJsonValue &value);
    void learnSecret(const QJsonObject &secret, Reach reach);
    void learnText(const QString &text);
    void learnPieces(const QString &text);

    // A long secret is kept in pieces, so that a search takes time in proportion to the text, however many there are.
    QSet<QString> m_pieces;
    QHash<quint64, quint32> m_lengths; // By the first four characters: a bit for each length.
};

} // namespace Podhatch
