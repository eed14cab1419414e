#pragma once

#include "ui/features/clusters/captionedchooser.h"

namespace Podhatch {

// One namespace, several or all. A user who may not list them types names, with commas between.
class NamespaceChooser : public CaptionedChooser
{
    Q_OBJECT

public:
    explicit NamespaceChooser(QWidget *parent = nullptr);

    void setNamespaces(const QStringList &known, const QStringList &current);

signals:
    void chosen(const QStringList &names); // Empty for all.

private:
    void showCurrent();
    void takeText();
    void askForSeveral();

    QStringList m_known;
    QStringList m_current;
};

} // namespace Podhatch
