#pragma once

#include "core/base/result.h"

#include <QJsonObject>

namespace Podhatch {

// Objects as text for people, and back.

enum class Secrets { Masked, Shown };

bool looksLikeManifest(const QString &text); // And not like a kubeconfig. It need not be valid.
bool isSecret(const QJsonObject &object);
// Masks the Secret's values, plain or in base64, in a message. One of under four characters would garble it, and stays.
QString withoutValuesOf(const QJsonObject &secret, QString message);
// Without managedFields, unless asked. A Secret's values are masked, or shown as stringData where they are text.
QString manifestText(QJsonObject object, Secrets secrets, bool withManagedFields = false);
// Two versions for comparing, without what the server counts by itself. A masked value says if it has changed.
std::pair<QString, QString> comparableTexts(QJsonObject before, QJsonObject after, Secrets secrets);

// The objects in YAML or JSON, with lists unfolded. A value that can only be a string (a label, an
// environment variable, a ConfigMap's entry) is one even without quotes, and so is one that is a string
// like "8080" in `original`. From there come the values of a Secret that are still masked.
Result<QList<QJsonObject>> readManifests(const QString &text, const QJsonObject &original = {});
Result<QList<QJsonObject>> readManifestsAsWritten(const QString &text); // A Secret keeps its stringData.
QJsonObject withEncodedData(QJsonObject object); // A Secret's stringData moves into its data, as on the server.

} // namespace Podhatch
