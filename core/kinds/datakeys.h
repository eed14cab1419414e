#pragma once

#include <QJsonObject>

namespace Podhatch {

// One key of a ConfigMap or a Secret.
struct DataKey
{
    static QList<DataKey> allOf(const QJsonObject &object);

    std::optional<QString> text() const; // Unless the value is binary.
    bool fitsAnEditor() const;           // A text field would show it whole, and give it back unchanged.

    QString name;
    QByteArray value;
    QString field; // "data" or "binaryData"
    bool isEncoded = false;
};

} // namespace Podhatch
