#pragma once

#include "core/forward/savedforward.h"

#include <QDialog>

namespace Podhatch {

// Asks which port to forward, offering those that the object declares, and whether to save the forward.
class ForwardDialog : public QDialog
{
    Q_OBJECT

public:
    ForwardDialog(const ObjectRef &object, const QString &firstPort, const QStringList &groups, QWidget *parent);

signals:
    void chosen(const Podhatch::ForwardRequest &request);
    void chosenToSave(const Podhatch::SavedForward &forward);

private:
    std::optional<ObjectRef> m_lastingTarget; // Once it has been looked for.
};

} // namespace Podhatch
