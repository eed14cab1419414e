#pragma once

#include <QJsonDocument>

namespace Podhatch {

// Qt takes U+FEFF at the start of any UTF-8 text for a byte-order mark and drops it, even from a string inside JSON.
// These two keep it, so use them for data that is shown, edited or sent back.
QString exactText(QByteArrayView utf8);
QJsonDocument parseJson(const QByteArray &json);

// What a terminal would act on, what would hide or reorder text, and what an editor would not give back.
bool needsEscape(QChar character);

// With escapes for those characters, so that a reader of YAML takes it too.
QByteArray toJson(const QJsonDocument &document, QJsonDocument::JsonFormat format = QJsonDocument::Indented);

} // namespace Podhatch
